import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def _folder_named_by(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def real_data():
    return _folder_named_by("CCA_DATA")


@pytest.fixture(scope="session")
def real_papers():
    return _folder_named_by("CCA_PAPERS")


@pytest.fixture(scope="session")
def example_paper():
    return Path(__file__).parent.parent / "examples" / "paper.xml"
