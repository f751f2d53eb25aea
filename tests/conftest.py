import pytest

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app


def pytest_addoption(parser):
    parser.addoption(
        "--edition",
        choices=["server", "static"],
        default="server",
        help="Which edition the browser tests open.",
    )


def pytest_collection_modifyitems(config, items):
    edition = config.getoption("edition")
    items[:] = [
        item for item in items if all(m.args == (edition,) for m in item.iter_markers("edition"))
    ]


@pytest.fixture(scope="session")
def app():
    # The first test to train may have to compile the kernels, which must not use up its deadline.
    return create_app(ServerConfig(deadline_seconds=300))


@pytest.fixture
def client(app):
    return app.test_client()
