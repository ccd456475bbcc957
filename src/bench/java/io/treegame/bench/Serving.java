package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.demo.LocalBroker;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Requests a second and p99 of {@code serve}, beside its route that returns a constant. Each
 * connection sends its next request when it has read a reply.
 */
final class Serving {
  private static final int CONNECTIONS = 8;

  private record Load(double rate, double p99Millis) {}

  private Serving() {}

  static void run() throws Exception {
    int port = LocalBroker.freePort();
    ProcessBuilder builder = new ProcessBuilder(Bench.LAUNCHER, "serve", "--http-port=" + port);
    builder.environment().put("JAVA_OPTS", "-Xmx256m");
    Process server = builder.start();
    try (BufferedReader log = server.errorReader()) {
      if (log.lines().noneMatch(line -> line.contains("probes at"))) {
        throw new IllegalStateException("serve did not start");
      }
      Queries queries = new Queries(11);
      Map<String, IntFunction<String>> routes = new LinkedHashMap<>();
      routes.put("GET /livez", id -> "GET /livez HTTP/1.1\r\nHost: bench\r\n\r\n");
      routes.put("POST /v1/solve", id -> post(queries.query(id)));
      Map<String, List<Load>> loads = new LinkedHashMap<>();
      // The first round is the warm-up.
      for (int round = -1; round < Bench.ROUNDS; round++) {
        for (var route : routes.entrySet()) {
          Load load =
              measure(
                  port, route.getValue(), round < 0 ? Bench.WARM_UP_SECONDS : Bench.WINDOW_SECONDS);
          if (round >= 0) {
            loads.computeIfAbsent(route.getKey(), name -> new ArrayList<>()).add(load);
          }
        }
      }
      print(loads);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static String post(byte[] query) {
    return "POST /v1/solve HTTP/1.1\r\nHost: bench\r\nContent-Length: "
        + query.length
        + "\r\n\r\n"
        + new String(query, UTF_8);
  }

  private static Load measure(int port, IntFunction<String> request, int seconds) throws Exception {
    List<byte[]> requests =
        IntStream.range(0, 4096).mapToObj(id -> request.apply(id).getBytes(UTF_8)).toList();
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    long[][] times = new long[CONNECTIONS][];
    Parallel.run(
        CONNECTIONS, CONNECTIONS, connection -> times[connection] = ask(port, requests, end));
    long[] all = Arrays.stream(times).flatMapToLong(Arrays::stream).sorted().toArray();
    return new Load((double) all.length / seconds, all[(int) (all.length * 0.99)] / 1e6);
  }

  private static long[] ask(int port, List<byte[]> requests, long end) throws IOException {
    LongStream.Builder times = LongStream.builder();
    byte[] reply = new byte[4096];
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      long start;
      for (int i = 0; (start = System.nanoTime()) < end; i++) {
        socket.getOutputStream().write(requests.get(i % requests.size()));
        // A reply this small arrives in one piece. If one did not, the next check would fail.
        String text = new String(reply, 0, socket.getInputStream().read(reply), UTF_8);
        if (!text.startsWith("HTTP/1.1 200")) {
          throw new IllegalStateException("unexpected reply: " + text);
        }
        times.add(System.nanoTime() - start);
      }
    }
    return times.build().toArray();
  }

  private static void print(Map<String, List<Load>> loads) {
    Bench.header("route", "requests/s", "p99, ms");
    loads.forEach(
        (route, rounds) -> {
          Samples rate = new Samples();
          Samples tail = new Samples();
          for (Load load : rounds) {
            rate.add(load.rate);
            tail.add(load.p99Millis);
          }
          Bench.row(route, rate, tail);
        });
  }
}
