# Run "docker compose up", then open http://localhost:3000 for the dashboard, or
# http://localhost:8080 to play.
# Add --scale treegame=3 for more processes.
name: treegame

services:
  kafka:
    # Stay below 4.3, which can lose a transaction's marker (KAFKA-20734).
    image: apache/kafka:4.1.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER
      # Containers connect to kafka:19092, and the host connects to 127.0.0.1:9092.
      KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,DOCKER://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_RETENTION_HOURS: 1
      KAFKA_LOG_SEGMENT_BYTES: 50000000
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 10s
      timeout: 10s
      retries: 12

  treegame:
    build: .
    command: [stream, --create-topics]
    environment:
      TREEGAME_KAFKA_BOOTSTRAP_SERVERS: kafka:19092
    # The engine picks a free host port for each replica's status page. To find it, run
    # "docker compose port --index 1 treegame 9464".
    ports: ["127.0.0.1::9464"]
    mem_limit: 512m
    read_only: true
    # The compression libraries unpack native code into /tmp and run it from there.
    tmpfs: ["/tmp:exec"]
    stop_grace_period: 30s
    restart: on-failure
    depends_on:
      kafka: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/9464 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && grep -q ' 200 ' <&3
      interval: 5s
      retries: 24

  serve:
    build: .
    command: [serve]
    ports: ["127.0.0.1:8080:8080"]
    mem_limit: 512m
    read_only: true
    restart: on-failure

  generator:
    build: .
    command: [generate, --bootstrap-server, "kafka:19092", --rate, "1000", --nodes, "31"]
    mem_limit: 256m
    restart: on-failure
    depends_on:
      treegame: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./helm/treegame/files/alerts.yaml:/etc/prometheus/alerts.yaml:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 5s
      retries: 12

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/dashboards/treegame.json
    volumes:
      - ./compose/grafana-datasource.yml:/etc/grafana/provisioning/datasources/treegame.yml:ro
      - ./compose/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/treegame.yml:ro
      - ./helm/treegame/files/dashboard.json:/etc/dashboards/treegame.json:ro
    depends_on:
      prometheus: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 5s
      retries: 24
