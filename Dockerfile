FROM maven:3.9.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
# Without this, the build asks git.
ARG COMMIT
RUN mvn -B -q -Pquick package ${COMMIT:+"-Dcommit=$COMMIT"}
RUN mkdir /opt/treegame && cp -R target/release/*/bin target/release/*/lib target/release/*/config target/release/*/plugins /opt/treegame

FROM eclipse-temurin:25.0.5.1_2-jre-noble
COPY --from=build /opt/treegame /opt/treegame
ENV TREEGAME_HTTP_HOST=0.0.0.0
# The rest of the container's memory is for the JVM itself and for network buffers.
ENV JAVA_OPTS=-XX:MaxRAMPercentage=50
USER 10001:10001
EXPOSE 9464 8080
ENTRYPOINT ["/opt/treegame/bin/treegame"]
CMD ["stream"]
# A label cannot be read from a file, so ./build-image passes these in.
ARG VERSION
ARG COMMIT
LABEL org.opencontainers.image.title=treegame org.opencontainers.image.version=$VERSION org.opencontainers.image.revision=$COMMIT
