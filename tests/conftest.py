import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_saves(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "saves") as table:
        yield table
