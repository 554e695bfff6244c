FROM python:3.13-slim

WORKDIR /app
COPY requirements/serve.txt requirements/
RUN pip install --no-cache-dir --no-deps --requirement requirements/serve.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . \
    && useradd --system --create-home --home-dir /data swapsite \
    && install --directory --owner swapsite --mode 700 /data/backups

USER swapsite
ENV SWAPSITE_DATA_DIR=/data
EXPOSE 8000
CMD ["swapsite", "serve", "--host", "0.0.0.0"]
