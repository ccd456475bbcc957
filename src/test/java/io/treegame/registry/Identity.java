package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for 127.0.0.1 and its RSA key, in a PKCS12 file. */
record Identity(Path file, KeyStore keys) {
  static final String PASSWORD = "hunter2-of-the-store";
  private static final String ALIAS = "mykey";

  static Identity create(Path folder, String name) throws Exception {
    Path file = folder.resolve(name + ".p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", file.toString()));
    String options =
        "-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg RSA -keysize 2048 -ext san=ip:127.0.0.1"
            + " -storepass %s -dname CN=%s";
    command.addAll(List.of(options.formatted(PASSWORD, name).split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return new Identity(file, KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()));
  }

  Certificate certificate() throws Exception {
    return keys.getCertificate(ALIAS);
  }

  byte[] pkcs8Key() throws Exception {
    return keys.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded();
  }

  String certificatePem() throws Exception {
    return pem("CERTIFICATE", certificate().getEncoded());
  }

  String keyPem() throws Exception {
    return pem("PRIVATE KEY", pkcs8Key());
  }

  Path certificateFile() throws Exception {
    return Files.writeString(Path.of(file + ".crt"), certificatePem());
  }

  /** Returns a server with this certificate. If clients are named, it admits only those. */
  HttpsServer server(Identity... clients) throws Exception {
    var own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    own.init(keys, PASSWORD.toCharArray());
    List<Certificate> admitted = new ArrayList<>();
    for (Identity client : clients) {
      admitted.add(client.certificate());
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(KeyStores.trusting(admitted));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), trust.getTrustManagers(), null);
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = tls.getDefaultSSLParameters();
            parameters.setNeedClientAuth(clients.length > 0);
            connection.setSSLParameters(parameters);
          }
        });
    return server;
  }

  static String pem(String label, byte[] content) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(content), label);
  }
}
