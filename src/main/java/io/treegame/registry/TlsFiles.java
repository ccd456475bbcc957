package io.treegame.registry;

import io.treegame.config.InvalidSettingException;
import io.treegame.config.RegistryTls;
import io.treegame.config.RegistryTls.Store;
import io.treegame.config.Settings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Builds the TLS context for the registry or its token endpoint, from the files that the settings
 * name: the certificates to trust, and the client certificate.
 */
record TlsFiles(RegistryTls settings, boolean alsoTrustsJavasRoots) {
  static TlsFiles forRegistry(RegistryTls settings) {
    return new TlsFiles(settings, false);
  }

  /**
   * Trusts Java's certificates as well as the registry's, because the identity provider may be a
   * public one or may share the registry's private CA.
   */
  static TlsFiles forTokenEndpoint(RegistryTls settings) {
    return new TlsFiles(settings, true);
  }

  /** Returns something that changes when a file is replaced. */
  List<Long> version() {
    return Stream.concat(settings.trusted().stream(), settings.client().stream())
        .flatMap(store -> store.files().stream())
        .map(file -> file.toFile().lastModified())
        .toList();
  }

  /**
   * Returns nothing if no file is set, so that Java's {@code javax.net.ssl} properties apply.
   *
   * @throws InvalidSettingException if a file cannot be used
   */
  Optional<SSLContext> read() {
    if (settings.trusted().isEmpty() && settings.client().isEmpty()) {
      return Optional.empty();
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          settings.client().map(this::keyManagers).orElse(null),
          settings.trusted().map(this::trustManagers).orElse(null),
          null);
      return Optional.of(context);
    } catch (GeneralSecurityException noTls) {
      throw new IllegalStateException(noTls);
    }
  }

  private KeyManager[] keyManagers(Store source) {
    try {
      char[] password = settings.keyPassword().text().toCharArray();
      KeyStore store = KeyStores.readClient(source, password);
      for (String alias : Collections.list(store.aliases())) {
        if (store.getCertificateChain(alias) != null) {
          var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
          keys.init(store, password);
          return keys.getKeyManagers();
        }
      }
      throw new KeyStoreException("there is no such pair, or a key store's password is missing");
    } catch (UnrecoverableKeyException locked) {
      throw new InvalidSettingException(
          "cannot decrypt the private key in %s; check %s"
              .formatted(source.name(), Settings.REGISTRY_KEY_PASSWORD.key()));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw unusable(source, "a client certificate and its private key", failure);
    }
  }

  private TrustManager[] trustManagers(Store source) {
    try {
      List<Certificate> trusted = new ArrayList<>(KeyStores.readCertificates(source));
      if (trusted.isEmpty()) {
        throw new KeyStoreException(
            "there are none that Java reads; a PKCS12 store needs its password, and must mark them"
                + " as trusted, as keytool does");
      }
      if (alsoTrustsJavasRoots && trusting(null)[0] instanceof X509TrustManager java) {
        Collections.addAll(trusted, java.getAcceptedIssuers());
      }
      return trusting(KeyStores.trusting(trusted));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw unusable(source, "certificates", failure);
    }
  }

  /** Null stands for Java's own trust store. */
  private static TrustManager[] trusting(@Nullable KeyStore store) throws GeneralSecurityException {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    return trust.getTrustManagers();
  }

  /** Names no path, because a user may have put the key itself where its path belongs. */
  private static InvalidSettingException unusable(Store source, String what, Exception failure) {
    boolean isReadable =
        source.files().stream().allMatch(file -> file.toFile().isFile() && file.toFile().canRead());
    return new InvalidSettingException(
        "cannot read %s from %s: %s"
            .formatted(
                what,
                source.name(),
                isReadable ? failure.getMessage() : "no such file, or no right to read it"));
  }
}
