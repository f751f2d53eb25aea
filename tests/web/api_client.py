"""Calls to /api/train that also hold every answer to the published schema."""

import base64

import numpy as np
from pydantic import TypeAdapter

from benchmarks.client import encode
from svm_core.web.schemas.responses import DoneRecord, FrameRecord, Snapshot, StartRecord

RECORD = TypeAdapter(StartRecord | FrameRecord | DoneRecord)
STREAM = {"Accept": "application/x-ndjson"}


def train(client, **body):
    response = client.post("/api/train", data=encode(body))
    assert response.status_code == 200, response.text
    return Snapshot.model_validate_json(response.data, strict=True)


def stream(client, **body):
    response = client.post("/api/train", data=encode(body), headers=STREAM)
    assert (response.status_code, response.mimetype) == (200, STREAM["Accept"]), response.text
    return [RECORD.validate_json(line, strict=True) for line in response.data.splitlines()]


def plane_values(field):
    values = np.frombuffer(base64.b64decode(field.values), "<f2")
    return values.reshape(len(field.y), len(field.x)).astype(float)


def plane_points(field):
    return [[x, y] for y in field.y for x in field.x]


def votes(field):
    return list(base64.b64decode(field.vote))
