import pytest

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app


@pytest.fixture(scope="session")
def app():
    # The first test to train may have to compile the kernels, which must not use up its deadline.
    return create_app(ServerConfig(deadline_seconds=300))


@pytest.fixture
def client(app):
    return app.test_client()
