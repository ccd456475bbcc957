package io.treegame.kafka;

import java.util.Set;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/** What the cluster says when asked whether an operation is allowed. */
public enum Permission {
  GRANTED,
  DENIED,
  UNKNOWN;

  /** A service that keeps its permissions outside Kafka's ACLs may list no operations at all. */
  public static Permission of(AclOperation operation, @Nullable Set<AclOperation> authorized) {
    if (authorized == null || authorized.isEmpty()) {
      return UNKNOWN;
    }
    return authorized.contains(operation) ? GRANTED : DENIED;
  }
}
