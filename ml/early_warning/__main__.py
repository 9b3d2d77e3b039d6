from early_warning.cli import main

raise SystemExit(main())
