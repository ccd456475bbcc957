package io.treegame.stream.process;

import org.apache.kafka.common.header.Header;

/**
 * A header that the job makes, whose name is ASCII. Every result has some, and Kafka's own class
 * pays for thread safety that these do not need.
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes.
public record AddedHeader(String key, byte[] value) implements Header {}
