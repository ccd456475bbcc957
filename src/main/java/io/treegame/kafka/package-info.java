/**
 * Holds what the job and the commands share in their use of Kafka: client settings, the creation of
 * clients, admin calls, and the response to each failure. It also defines what the job stores in
 * Kafka ({@code AddedHeaders}, and the offset metadata in {@code TopicVersion}), and works around a
 * fault of the brokers in {@code MarkerGuard}. Start reading at {@link
 * io.treegame.kafka.KafkaSettings}, and then {@link io.treegame.kafka.FailureClassifier}. The
 * package is internal.
 */
@NullMarked
package io.treegame.kafka;

import org.jspecify.annotations.NullMarked;
