<!-- Main names this file. As logback.xml it would also configure every project that has
     the jar on its class path. -->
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
    <encoder class="io.treegame.log.JsonLogEncoder"/>
  </appender>

  <logger name="io.treegame" level="${treegame.log.level:-info}"/>
  <!-- What a command tells its user, such as a summary, is shown at any level, as it is in text. -->
  <logger name="io.treegame.cli.Exit" level="info"/>
  <!-- Or log.kafka.level would turn the HTTP server's log on too. -->
  <logger name="org.eclipse.jetty" level="off"/>
  <!-- PollBudget ends a large poll early by an exception, which this class would log as an error. -->
  <logger name="org.apache.kafka.clients.consumer.internals.CompletedFetch" level="off"/>

  <!-- The job words Kafka's failures itself; the clients would repeat them many times a second. -->
  <root level="${treegame.log.kafka.level:-off}">
    <appender-ref ref="${treegame.log.format:-text}"/>
  </root>
</configuration>
