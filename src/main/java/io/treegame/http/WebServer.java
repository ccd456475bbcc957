package io.treegame.http;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * An HTTP server with a bounded number of threads and connections. It reads and writes without
 * blocking, so a slow or stuck client holds no thread.
 */
public final class WebServer implements AutoCloseable {
  private static final int MAX_THREADS = 8;
  private static final int MIN_THREADS = 3;
  private static final int ACCEPT_QUEUE = 1024;
  private static final int IDLE_TIMEOUT_MS = 30_000;

  /** A browser sends the cookies of every other program on the same host too. */
  private static final int MAX_HEADER_BYTES = 32 << 10;

  private final Server server;
  private final Routes routes;
  private final String url;

  /**
   * Starts the server, which owns the routes from now on. Port 0 selects any free port.
   *
   * @param grace how long {@link #close} waits for the requests that are under way
   */
  public WebServer(String host, int port, Routes routes, Duration grace) throws IOException {
    this.routes = routes;
    var threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
    threads.setName("http");
    server = new Server(threads);
    var connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(configuration()));
    connector.setIdleTimeout(IDLE_TIMEOUT_MS);
    connector.addEventListener(new ConnectionCap());
    connector.open(bind(host, port));
    server.addConnector(connector);
    server.setErrorHandler(WebServer::sendError);
    server.setStopTimeout(grace.toMillis());
    server.setHandler(
        new GracefulHandler(
            new Handler.Abstract() {
              @Override
              public boolean handle(Request request, Response response, Callback done)
                  throws Exception {
                return routes.handle(request, response, done);
              }
            }));
    LifeCycle.start(server);
    url =
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + connector.getLocalPort();
  }

  public String url() {
    return url;
  }

  @Override
  public void close() {
    try (routes) {
      server.stop();
    } catch (TimeoutException stuckClients) {
      // Their connections have been closed, which is all that can be done for them.
    } catch (Exception failure) {
      throw new IllegalStateException("cannot stop the HTTP server", failure);
    }
  }

  private static HttpConfiguration configuration() {
    var http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(MAX_HEADER_BYTES);
    // The cache would take memory for each connection.
    http.setHeaderCacheSize(0);
    // No path names a file, so an odd one such as //x is harmless, and simply not found.
    http.setUriCompliance(UriCompliance.LEGACY);
    return http;
  }

  /** Jetty could bind too, but its message would not say why that failed. */
  private ServerSocketChannel bind(String host, int port) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      channel.socket().bind(new InetSocketAddress(host, port), ACCEPT_QUEUE);
      return channel;
    } catch (IOException failure) {
      channel.close();
      routes.close();
      throw failure;
    }
  }

  /** Replaces Jetty's error page, which repeats parts of the request. */
  private static boolean sendError(Request request, Response response, Callback done) {
    int status = response.getStatus();
    Reply.text(status, HttpStatus.getMessage(status)).send(response, done);
    return true;
  }
}
