FROM madang-stand-in-debian:12 AS packages
RUN mkdir -p /etc/postgresql-common/createcluster.d \
 && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.d/none.conf \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      locales postgresql-15 redis-server

FROM packages AS postgres
# The official image sorts text as English, where `madang dev` sorts it by bytes.
RUN localedef --inputfile en_US --charmap UTF-8 en_US.UTF-8
ENV LANG=en_US.utf8
ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin:/usr/lib/postgresql/15/bin PGDATA=/var/lib/postgresql/data
COPY postgres-entrypoint.sh /usr/local/bin/docker-entrypoint.sh
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]

FROM packages AS redis
WORKDIR /data
COPY redis-entrypoint.sh /usr/local/bin/docker-entrypoint.sh
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["redis-server"]
