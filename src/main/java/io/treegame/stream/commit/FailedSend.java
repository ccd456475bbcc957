package io.treegame.stream.commit;

/** A record that the producer or the broker did not accept. */
public record FailedSend(String topic, int size, Exception cause) {}
