"""What the tests share: a warehouse to build in, and data to build from."""
