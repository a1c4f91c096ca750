ARG BASE=docker.io/library/python:3.13-slim
FROM $BASE

COPY . /source
RUN python3 -m venv /app \
    && /app/bin/pip install --no-cache-dir --requirement /source/requirements.txt /source \
    && useradd --uid 1000 --no-create-home letterboxed \
    && install --directory --owner letterboxed --mode 700 /data

ENV PATH=/app/bin:$PATH DATA_DIR=/data
USER letterboxed
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=60s CMD ["letterboxed", "probe"]
ENTRYPOINT ["letterboxed"]
CMD ["serve", "--host", "0.0.0.0"]
