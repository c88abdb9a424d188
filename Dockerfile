FROM python:3.11-slim AS build
RUN python -m venv /opt/citewell
ENV PATH=/opt/citewell/bin:$PATH
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY citewell citewell
RUN pip install --no-cache-dir --constraint requirements.lock ".[servers,tracing]"
# With --build-arg MODELS=baked the image needs no internet. Otherwise the first start downloads the models.
ARG MODELS=downloaded
RUN mkdir /models && if [ "$MODELS" = baked ]; then citewell fetch-models /models; fi

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home citewell && install -d -o citewell -m 700 /data
COPY --from=build /opt/citewell /opt/citewell
COPY --from=build --chown=citewell /models /models
ENV PATH=/opt/citewell/bin:$PATH \
    CITEWELL_DATA=/data \
    CITEWELL_MODEL_CACHE=/models/compiled \
    HF_HOME=/models \
    HF_HUB_CACHE=/models
USER 10001
VOLUME ["/data", "/models"]
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=10m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["citewell"]
CMD ["serve", "--host", "0.0.0.0"]
