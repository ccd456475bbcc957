<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="text" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level [%thread] %msg%n</pattern>
    </encoder>
  </appender>

  <appender name="json" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.classic.encoder.JsonEncoder">
      <withFormattedMessage>true</withFormattedMessage>
      <withMessage>false</withMessage>
      <withArguments>false</withArguments>
      <withContext>false</withContext>
      <withMDC>false</withMDC>
      <withNanoseconds>false</withNanoseconds>
      <withSequenceNumber>false</withSequenceNumber>
    </encoder>
  </appender>

  <logger name="io.treegame" level="${treegame.log.level:-info}"/>
  <!-- It would report each poll that PollBudget ends as an error. -->
  <logger name="org.apache.kafka.clients.consumer.internals.CompletedFetch" level="off"/>

  <!-- The job words Kafka's failures itself; the clients would repeat them many times a second. -->
  <root level="${treegame.log.kafka.level:-off}">
    <appender-ref ref="${treegame.log.format:-text}"/>
  </root>
</configuration>
