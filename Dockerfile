FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    NUMBA_CACHE_DIR=/var/cache/svm-playground \
    SVM_HOST=0.0.0.0

WORKDIR /srv/svm-playground
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --system --uid 10001 --no-create-home svm \
    && install -d -o svm "$NUMBA_CACHE_DIR"

COPY app.py gunicorn.conf.py ./
COPY svm_core svm_core
COPY templates templates
COPY static static

USER 10001
# Compile the solvers into the image. On another kind of processor they compile again at start.
RUN python -c "from svm_core.training import warm_up; warm_up()"

EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ.get('SVM_PORT', 8000))); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["gunicorn", "app:app"]
