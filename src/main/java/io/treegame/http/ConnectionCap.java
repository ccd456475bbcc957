package io.treegame.http;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.IdleTimeout;
import org.jspecify.annotations.Nullable;

/**
 * Limits the open connections by closing the one that has been idle longest. Jetty's own limit
 * stops accepting new ones instead, which would let stuck clients lock the probes out.
 */
final class ConnectionCap implements Connection.Listener {
  private static final int MAX_CONNECTIONS = 512;

  private final Set<Connection> oldestFirst = new LinkedHashSet<>();

  @Override
  public void onOpened(Connection connection) {
    Connection evicted = admit(connection);
    if (evicted != null) {
      evicted.getEndPoint().close();
    }
  }

  @Override
  public synchronized void onClosed(Connection connection) {
    oldestFirst.remove(connection);
  }

  private synchronized @Nullable Connection admit(Connection connection) {
    oldestFirst.add(connection);
    if (oldestFirst.size() <= MAX_CONNECTIONS) {
      return null;
    }
    Connection idlest =
        Collections.max(oldestFirst, Comparator.comparingLong(ConnectionCap::idleMillis));
    oldestFirst.remove(idlest);
    return idlest;
  }

  private static long idleMillis(Connection connection) {
    return ((IdleTimeout) connection.getEndPoint()).getIdleFor();
  }
}
