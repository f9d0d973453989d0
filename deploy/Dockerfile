# The `madang` command, with the sample game compiled in. Build from the repository root.
ARG DEBIAN_IMAGE=debian:12-slim

FROM ${DEBIAN_IMAGE} AS build
COPY scripts/packages/build.txt /tmp/
RUN apt-get update \
 && xargs --arg-file /tmp/build.txt apt-get install --yes --no-install-recommends
WORKDIR /src
COPY . .
RUN export CCACHE_DISABLE=1 \
 && cmake --preset default -D BUILD_TESTING=OFF \
 && cmake --build build --parallel "$(nproc)" --target madang \
 && install --strip build/bin/madang /madang \
 && rm -r build
# The packages of the libraries that it links, so that no second list has to be kept.
RUN objdump -p /madang | awk '$1 == "NEEDED" { print "*/" $2 }' \
  | xargs dpkg --search | cut -d : -f 1 | sort -u >/libraries.txt

FROM ${DEBIAN_IMAGE}
COPY --from=build /libraries.txt /tmp/
RUN apt-get update \
 && xargs --arg-file /tmp/libraries.txt apt-get install --yes --no-install-recommends tzdata \
 && rm -r /var/lib/apt/lists/* /tmp/libraries.txt \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin madang \
 && install --directory --owner madang --mode 700 /var/lib/madang/keys
COPY --from=build /madang /usr/local/bin/madang
USER 10001
ENV MADANG_HOST=0.0.0.0 MADANG_KEYS=/var/lib/madang/keys
# Room gRPC, quest, inventory, HTTP and WebSocket.
EXPOSE 7400 7401 7402 7403
ENTRYPOINT ["madang"]
