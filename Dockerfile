FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    NUMBA_CACHE_DIR=/var/cache/svm-playground \
    SVM_HOST=0.0.0.0

WORKDIR /srv/svm-playground
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --system --uid 10001 --no-create-home svm \
    && install -d -o svm -g root -m 2775 "$NUMBA_CACHE_DIR"

COPY app.py gunicorn.conf.py LICENSE NOTICES.md ./
COPY svm_core svm_core
COPY templates templates
COPY static static

USER 10001
# Compile the solvers into the image. On another kind of processor they compile again at start.
# OpenShift runs the image as another user in the root group, who must be able to write the cache.
RUN python -c "from svm_core.training import warm_up; warm_up()" \
    && chmod -R g+rwX "$NUMBA_CACHE_DIR"

EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s CMD ["python", "-c", \
    "import http.client as h; from svm_core.web.config import ServerConfig as S; c = h.HTTPConnection('127.0.0.1', S().port); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["gunicorn", "app:app"]
