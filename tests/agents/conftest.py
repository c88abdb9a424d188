"""Fixtures for the tests of the help desk, its tools and the language model."""

import shutil

import pytest

from tests.agents.outside import Model


@pytest.fixture(scope="module")
def company_copy(_company_template, tmp_path_factory):
    """As `company_data`, but one for all the tests of a file."""
    copy = tmp_path_factory.mktemp("copy") / "company"
    return shutil.copytree(_company_template, copy, ignore=shutil.ignore_patterns("index"))


@pytest.fixture
def model():
    with Model() as scripted:
        yield scripted
