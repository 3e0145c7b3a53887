FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/burncard \
    && /opt/burncard/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
# For `burncard backup`. This Debian's client is version 15, the same as the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
RUN useradd --system --create-home --home-dir /data burncard
COPY --from=build /opt/burncard /opt/burncard
ENV PATH=/opt/burncard/bin:$PATH BURNCARD_DATA=/data PYTHONUNBUFFERED=1
USER burncard
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Links would otherwise name the container's own address, which nobody outside can reach.
CMD ["sh", "-c", ": \"${BURNCARD_SITE_URL:?Set it to the address that players will open}\" && exec burncard serve --host 0.0.0.0"]
