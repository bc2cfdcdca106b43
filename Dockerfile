FROM node:22-bookworm-slim AS node

FROM maven:3.9-eclipse-temurin-17 AS build
COPY --from=node /usr/local/bin/ /opt/node/bin/
COPY --from=node /usr/local/lib/node_modules/ /opt/node/lib/node_modules/
ENV PATH=/opt/node/bin:$PATH
WORKDIR /source
COPY . .
RUN mvn -B -ntp -Dquick -Parchive -Dmaven.test.skip=true -pl cli -am package \
    && mkdir /unpacked \
    && tar -xzf target/lakedoctor-*.tar.gz --strip-components=1 -C /unpacked

FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --create-home --home-dir /var/lib/lakedoctor lakedoctor
COPY --from=build /unpacked/ /opt/lakedoctor/
USER 10001
WORKDIR /var/lib/lakedoctor
ENV LAKEDOCTOR_DATA_DIR=/var/lib/lakedoctor \
    SERVER_ADDRESS=0.0.0.0 \
    JAVA_OPTS=-XX:MaxRAMPercentage=70
VOLUME /var/lib/lakedoctor
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/actuator/health"]
ENTRYPOINT ["/opt/lakedoctor/bin/lakedoctor"]
CMD ["serve"]
