FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --uid 10001 hunch \
    && install -d -o hunch -m 700 /data

USER hunch
WORKDIR /data
ENV HUNCH_DATABASE=/data/hunch.db
VOLUME /data
ENTRYPOINT ["hunch"]
CMD ["run"]
