# Both images must have the same minor version of Python, as python3 on PATH. The second needs no shell.
ARG BUILD_IMAGE=python:3.13-slim
ARG RUNTIME_IMAGE=python:3.13-slim

FROM ${BUILD_IMAGE} AS build
ENV PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
WORKDIR /src
COPY requirements/build.txt requirements/runtime.txt requirements/
RUN python3 -m venv /builder \
 && /builder/bin/pip install --require-hashes --only-binary :all: -r requirements/build.txt \
 && /builder/bin/pip install --require-hashes --only-binary :all: -r requirements/runtime.txt --target /app
COPY . .
RUN /builder/bin/pip install --no-deps --no-build-isolation --upgrade --target /app . \
 && rm -r /app/bin \
 && chmod -R a+rX /app

FROM ${RUNTIME_IMAGE}
# Slim images leave out the standard library's bytecode, which a read-only container would compile at every start.
RUN ["python3", "-c", "import compileall, sysconfig; compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)"]
COPY --from=build /app /app
ENV PYTHONPATH=/app PYTHONSAFEPATH=1 PYTHONDONTWRITEBYTECODE=1
USER 2000:2000
EXPOSE 9443
ENTRYPOINT ["python3", "-m", "function"]
