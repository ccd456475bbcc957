<!-- The Kafka clients inside tests and benchmarks log as the program's do: not at all. -->
<configuration>
  <include resource="treegame-logback.xml"/>
</configuration>
