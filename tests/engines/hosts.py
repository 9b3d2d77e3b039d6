"""A dbt project that has this one as a package."""

import yaml

from support.warehouse import REPOSITORY, Warehouse

# It has summer time, which PostgreSQL leaves out when it is given this name.
ZONE = "CET"


class OwnProfile(Warehouse):
    """A host whose profiles.yml is in its folder."""

    @property
    def environment(self):
        own = dict.fromkeys(["DBT_PROJECT_DIR", "DBT_PROFILES_DIR"], str(self.folder))
        return {**super().environment, **own}


def write_host(folder, models, **configs):
    """One model for each input, from its SQL. Returns the settings that name them."""
    project = {
        "name": "university",
        "profile": "early_warning",
        "models": {**configs, "university": {"+schema": "registry"}},
        "flags": {
            "send_anonymous_usage_stats": False,
            "require_ref_searches_node_package_before_root": True,
        },
    }
    for name in ("models", "dbt_packages"):
        (folder / name).mkdir()
    (folder / "dbt_project.yml").write_text(yaml.dump(project))
    (folder / "dbt_packages" / "early_warning").symlink_to(REPOSITORY)
    for name, sql in models.items():
        (folder / "models" / f"our_{name}.sql").write_text(sql)
    inputs = {name: f"our_{name}" for name in models}
    return {"source": "project", "data_dir": None, "inputs": inputs, "time_zone": ZONE}


def as_a_host_keeps_them(inputs):
    """With terms as text, and events as instants."""
    clock = inputs["activity"]["occurred_at"]
    instants = clock.dt.tz_localize(ZONE, ambiguous=True, nonexistent="shift_forward")
    activity = inputs["activity"].assign(occurred_at=instants)
    return {**inputs, "activity": activity, "terms": inputs["terms"].astype(str)}
