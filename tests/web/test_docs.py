"""The manual's pages on the server keep up with it."""

import io
import re
import urllib.request
from pathlib import Path

import pytest

from svm_core.web.config import ServerConfig
from svm_core.web.schemas.responses import Machine, Snapshot
from svm_core.web.schemas.train_request import TrainRequest

DOCS = Path(__file__).parents[2] / "docs"
API = (DOCS / "api.md").read_text(encoding="utf-8")
DEPLOYMENT = (DOCS / "deployment.md").read_text(encoding="utf-8")


def test_the_api_examples_run(client, monkeypatch):
    def urlopen(request):
        response = client.post(request.selector, data=request.data, headers=request.headers)
        return io.BytesIO(response.data)

    monkeypatch.setattr(urllib.request, "urlopen", urlopen)
    examples = re.findall(r"```python\n(.*?)```", API, re.DOTALL)
    assert len(examples) == 2
    exec("\n".join(examples), {})


@pytest.mark.parametrize("model", [TrainRequest, Snapshot, Machine])
def test_every_field_is_described(model):
    assert [name for name in model.model_fields if f"`{name}`" not in API] == []


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `SVM_(\w+)` \| (.*?) \|", DEPLOYMENT, re.MULTILINE))
    for name, field in ServerConfig.model_fields.items():
        default = listed.pop(name.upper())
        assert field.default_factory or default == f"`{field.default}`"
    assert not listed
