"""What the container files promise. Nothing here runs a container."""

import re
from pathlib import Path

import yaml

from citewell import Settings

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_only_the_proxy_is_exposed_and_it_cannot_reach_the_stores():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    assert not {*SERVICES["proxy"]["networks"]} & {*SERVICES["postgres"]["networks"], *SERVICES["qdrant"]["networks"]}


def test_no_secret_has_a_default():
    variables = (item for service in SERVICES.values() for item in service["environment"].items())
    secrets = [value for name, value in variables if re.search("PASSWORD|KEY|DATABASE_URL", name)]
    assert len(secrets) == 6
    assert all(re.search(r"\$\{\w+:\?", value) for value in secrets)


def test_the_image_is_not_root_and_names_real_settings():
    assert re.findall(r"^USER (\S+)", DOCKERFILE, re.MULTILINE) == ["10001"]
    named = re.findall(r"CITEWELL_(\w+)", DOCKERFILE + " ".join(SERVICES["citewell"]["environment"]))
    assert {name.lower() for name in named} <= Settings.model_fields.keys()
