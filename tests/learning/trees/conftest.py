import pytest

from tests.learning.trees.examples import stored_table


@pytest.fixture
def restaurant():
    return stored_table("restaurant")


@pytest.fixture
def sweets():
    return stored_table("sweets")
