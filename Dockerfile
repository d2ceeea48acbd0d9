ARG PYTHON=3.11

FROM python:${PYTHON}-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/ladderhall UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies go first, so that a change to the code leaves their layer alone.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
# This also builds the browser client, with Node from PyPI.
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:${PYTHON}-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data ladderhall \
    && install --directory --owner ladderhall --group ladderhall --mode 700 /data
COPY --from=build /opt/ladderhall /opt/ladderhall
ENV PATH=/opt/ladderhall/bin:$PATH \
    LADDERHALL_HOST=0.0.0.0 \
    LADDERHALL_PORT=8000 \
    LADDERHALL_DATABASE=/data/ladderhall.db \
    LADDERHALL_LOG_FORMAT=json
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Unlike urllib, http.client never goes through a proxy that the environment names.
# Like the server, it passes over the tcp:// address that Kubernetes may put in LADDERHALL_PORT.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; p = os.environ.get('LADDERHALL_PORT', '').strip(); c = h.HTTPConnection('127.0.0.1', int(p) if p.isdigit() else 8000, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# With no shell in between, SIGTERM reaches the server.
ENTRYPOINT ["ladderhall"]
CMD ["serve"]
