ARG BASE=docker.io/library/python:3.13-slim
FROM $BASE

# `backup` and `restore` need these programs on PostgreSQL. They refuse a server that is newer than
# themselves, so they come from PostgreSQL's own packages, which have the newest release.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists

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
