FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --uid 10001 --create-home starledger

USER starledger
WORKDIR /home/starledger
ENV STARLEDGER_HOST=0.0.0.0
EXPOSE 8000
CMD ["starledger", "serve"]
