package io.treegame.kafka.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ConcurrentTransactionsException;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.message.AddOffsetsToTxnRequestData;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.AddOffsetsToTxnRequest;
import org.apache.kafka.common.requests.AddOffsetsToTxnResponse;
import org.apache.kafka.common.requests.AddPartitionsToTxnRequest;
import org.apache.kafka.common.requests.AddPartitionsToTxnResponse;
import org.apache.kafka.common.requests.DescribeTransactionsRequest;
import org.apache.kafka.common.requests.DescribeTransactionsResponse;
import org.apache.kafka.common.requests.EndTxnRequest;
import org.apache.kafka.common.requests.EndTxnResponse;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.apache.kafka.common.requests.InitProducerIdRequest;
import org.apache.kafka.common.requests.InitProducerIdResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.OffsetFetchRequest;

/** Speaks Kafka's transaction protocol directly. It needs no ACL beyond those of the producer. */
final class KafkaTransactionCoordinator implements TransactionCoordinator {
  private final String transactionalId;
  private final List<String> topics;
  private final String group;
  private final int transactionTimeoutMs;
  private final CoordinatorConnection connection;
  private final CoordinatorConnection groupConnection;

  KafkaTransactionCoordinator(ProducerConfig producer, List<String> topics, String group) {
    this.topics = topics;
    this.group = group;
    transactionalId = producer.getString("transactional.id");
    transactionTimeoutMs = producer.getInt("transaction.timeout.ms");
    connection = new CoordinatorConnection(producer, CoordinatorType.TRANSACTION, transactionalId);
    groupConnection = new CoordinatorConnection(producer, CoordinatorType.GROUP, group);
  }

  @Override
  public Optional<Transaction> describeAfterMarkers() {
    return transactionIn(
        connection.call(List.of(describe()), KafkaTransactionCoordinator::requireMarkers));
  }

  @Override
  public Map<TopicPartition, Integer> leaderEpochs() {
    return epochsIn(connection.call(List.of(metadata()), any -> {}));
  }

  /** A broker works through a connection's requests in order, so the two can share a round trip. */
  @Override
  public Map<TopicPartition, Integer> leaderEpochsAfterMarkers() {
    return epochsIn(
        connection.call(
            List.of(describe(), metadata()), KafkaTransactionCoordinator::requireMarkers));
  }

  @Override
  public void awaitStableOffsets(Set<TopicPartition> partitions) {
    var asked = new OffsetFetchRequestGroup().setGroupId(group);
    partitions.stream()
        .collect(groupingBy(TopicPartition::topic, mapping(TopicPartition::partition, toList())))
        .forEach(
            (topic, numbers) ->
                asked
                    .topics()
                    .add(
                        new OffsetFetchRequestTopics()
                            .setName(topic)
                            .setPartitionIndexes(numbers)));
    var request = new OffsetFetchRequestData().setRequireStable(true).setGroups(List.of(asked));
    groupConnection.call(
        List.of(OffsetFetchRequest.Builder.forTopicNames(request, true)),
        CoordinatorConnection::throwAnyError);
  }

  @Override
  public ProducerEpoch fence() {
    var request =
        new InitProducerIdRequestData()
            .setTransactionalId(transactionalId)
            .setTransactionTimeoutMs(transactionTimeoutMs);
    var reply =
        call(new InitProducerIdRequest.Builder(request), InitProducerIdResponse.class).data();
    return new ProducerEpoch(reply.producerId(), reply.producerEpoch());
  }

  @Override
  public void begin(ProducerEpoch producer, Set<TopicPartition> partitions) {
    call(
        AddPartitionsToTxnRequest.Builder.forClient(
            transactionalId, producer.producerId(), producer.epoch(), List.copyOf(partitions)),
        AddPartitionsToTxnResponse.class);
    var offsets =
        new AddOffsetsToTxnRequestData()
            .setTransactionalId(transactionalId)
            .setProducerId(producer.producerId())
            .setProducerEpoch(producer.epoch())
            .setGroupId(group);
    call(new AddOffsetsToTxnRequest.Builder(offsets), AddOffsetsToTxnResponse.class);
  }

  @Override
  public void end(ProducerEpoch producer, boolean commit) {
    var request =
        new EndTxnRequestData()
            .setTransactionalId(transactionalId)
            .setProducerId(producer.producerId())
            .setProducerEpoch(producer.epoch())
            .setCommitted(commit);
    call(new EndTxnRequest.Builder(request, false), EndTxnResponse.class);
  }

  @Override
  public void close() {
    try (groupConnection) {
      connection.close();
    }
  }

  private <T extends AbstractResponse> T call(
      AbstractRequest.Builder<?> request, Class<T> replyType) {
    return replyType.cast(connection.call(List.of(request), CoordinatorConnection::throwAnyError));
  }

  private DescribeTransactionsRequest.Builder describe() {
    return new DescribeTransactionsRequest.Builder(
        new DescribeTransactionsRequestData().setTransactionalIds(List.of(transactionalId)));
  }

  private MetadataRequest.Builder metadata() {
    return new MetadataRequest.Builder(topics, false);
  }

  private static void requireMarkers(AbstractResponse described) {
    if (transactionIn(described)
        .filter(it -> it.state().name().startsWith("PREPARE"))
        .isPresent()) {
      throw new ConcurrentTransactionsException("it is still writing transaction markers");
    }
  }

  private static Map<TopicPartition, Integer> epochsIn(AbstractResponse metadata) {
    Map<TopicPartition, Integer> epochs = new HashMap<>();
    for (var topic : ((MetadataResponse) metadata).topicMetadata()) {
      if (topic.error() != Errors.NONE) {
        throw topic.error().exception("topic " + topic.topic() + ": " + topic.error().message());
      }
      for (var partition : topic.partitionMetadata()) {
        if (partition.leaderId.isEmpty()) {
          throw new LeaderNotAvailableException(
              "partition " + partition.topicPartition + " has no leader");
        }
        epochs.put(partition.topicPartition, partition.leaderEpoch.orElse(-1));
      }
    }
    return epochs;
  }

  private static Optional<Transaction> transactionIn(AbstractResponse described) {
    var found = ((DescribeTransactionsResponse) described).data().transactionStates().get(0);
    if (found.errorCode() == Errors.TRANSACTIONAL_ID_NOT_FOUND.code()) {
      return Optional.empty();
    }
    Errors.forCode(found.errorCode()).maybeThrow();
    return Optional.of(
        new Transaction(
            TransactionState.parse(found.transactionState()),
            new ProducerEpoch(found.producerId(), found.producerEpoch())));
  }
}
