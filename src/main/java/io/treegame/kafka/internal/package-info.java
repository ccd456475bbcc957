/**
 * Does what the guarantees need and Kafka's published API cannot do. Every use of an unpublished
 * class of Kafka's, and all reflection on Kafka's classes, is here, behind public types that show
 * none of it; {@code ArchitectureTest} enforces that. Start reading at {@link
 * io.treegame.kafka.internal.BoundedConsumer}. The package is internal.
 *
 * <h2>What is used, and why</h2>
 *
 * <table>
 *   <caption>Uses of Kafka's internals. {@code PrivateField} lists every private field.</caption>
 *   <tr><th>Other packages see</th><th>What it uses of Kafka's</th><th>Why</th></tr>
 *   <tr>
 *     <td>{@code BoundedConsumer}, {@code Poll}, {@code FetchedRecord}</td>
 *     <td>The record and batch classes. It replaces the private fields
 *         {@code FetchBuffer.completedFetches} and {@code CompletedFetch.batches}.</td>
 *     <td>The consumer allocates a whole record before any plug-in sees it, and no setting limits
 *         that. One small compressed batch could fill the heap.</td>
 *   </tr>
 *   <tr>
 *     <td>{@code BatchListener}</td>
 *     <td>The same fields</td>
 *     <td>The consumer hides transaction markers and aborted records. Without them, a scan cannot
 *         tell which offsets retention or compaction has removed.</td>
 *   </tr>
 *   <tr>
 *     <td>{@code BoundedConsumer.topicId}</td>
 *     <td>The consumer's private {@code metadata}</td>
 *     <td>Nothing else tells whether the consumer fetches from a deleted topic or from a new one
 *         of the same name.</td>
 *   </tr>
 *   <tr>
 *     <td>{@code TransactionCoordinator}</td>
 *     <td>{@code NetworkClient}, and the classes of the transaction requests and of
 *         {@code OffsetFetch}</td>
 *     <td>{@code MarkerGuard} repairs a skipped marker with an empty transaction on chosen
 *         partitions, which a producer cannot run. Its check runs beside the consumer, which only
 *         one thread may use.</td>
 *   </tr>
 *   <tr>
 *     <td>{@code ReplyProducer}</td>
 *     <td>The producer's constructor for tests, a subclass of {@code ProducerMetadata}, the
 *         private fields {@code sender}, {@code metrics}, {@code Sender.client} and
 *         {@code NetworkClient.defaultRequestTimeoutMs}, and the sensor
 *         {@code produce-throttle-time}</td>
 *     <td>A producer's metadata requests let the broker create topics, even deleted ones. It also
 *         blocks for an unknown name, and keeps each name and its metrics. It waits as long for a
 *         lookup as for a write, and does not tell when a quota's pause ends.</td>
 *   </tr>
 *   <tr>
 *     <td>{@code Bootstrap}</td>
 *     <td>{@code NetworkClient}</td>
 *     <td>A client tries one bootstrap address at a time, and a silent one outlasts its
 *         timeouts.</td>
 *   </tr>
 * </table>
 *
 * <p>With another release line of kafka-clients, or if a class, method or field is missing, a
 * command exits with 3 and names the release that it found and the one that it needs.
 *
 * <h2>Moving to a new release of kafka-clients</h2>
 *
 * <ol>
 *   <li>Read the release's changes to the classes above.
 *   <li>Change {@code kafka.version} in pom.xml, and {@code ClientVersion.NEEDED}.
 *   <li>Run the unit tests, which need no broker. The compiler finds a missing class or method, and
 *       {@code ClientVersionTest} a missing field.
 *   <li>Check the behaviour on a broker with {@code BoundedConsumerIT}, {@code
 *       DecompressionBombsIT}, {@code LeaderlessPartitionIT}, {@code ReplyProducerIT} and {@code
 *       ReplyFaultsIT}.
 * </ol>
 */
@NullMarked
package io.treegame.kafka.internal;

import org.jspecify.annotations.NullMarked;
