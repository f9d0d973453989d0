# Lets `docker compose up` work from here too, on the same containers and volumes as from deploy/.
name: madang
include:
  - deploy/docker-compose.yml
