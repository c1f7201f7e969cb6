# Untested: no Docker engine was available. Build it from the top of the checkout.
FROM python:3.14-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements.txt \
    # The wheels of implicit use OpenMP.
    && apt-get update && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system foodsite \
    && install --directory --owner foodsite /data /storage

USER foodsite
ENV FOODSITE_HOME=/data FOODSITE_STORAGE=/storage
EXPOSE 8000
ENTRYPOINT ["foodsite"]
CMD ["--host", "0.0.0.0"]
