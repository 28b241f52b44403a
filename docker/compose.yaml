name: gonb-ml

services:
  lab:
    platform: linux/amd64 # The base image has no other.
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE_IMAGE: ${BASE_IMAGE:-janpfeifer/gonb_jupyterlab:latest}
    ports:
      - "127.0.0.1:8888:8888"
    volumes:
      - ./work:/notebooks/host
