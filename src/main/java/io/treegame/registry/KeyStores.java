package io.treegame.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.config.RegistryTls.Store;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads JKS, PKCS12, PEM and DER files, which it tells apart by their content. */
final class KeyStores {
  private static final Pattern PEM_BLOCK =
      Pattern.compile("(?s)-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END");
  private static final String ALIAS = "client";

  /**
   * An RSA key in PKCS#1, as cert-manager writes it by default. Java has no key spec for that
   * format, but {@code KeyFactory.translateKey} accepts a key object that declares it.
   */
  private record Pkcs1Key(String base64) implements PrivateKey {
    @Override
    public String getAlgorithm() {
      return "RSA";
    }

    @Override
    public String getFormat() {
      return "PKCS#1";
    }

    @Override
    public byte[] getEncoded() {
      return decode(base64);
    }
  }

  private KeyStores() {}

  static KeyStore trusting(List<Certificate> certificates)
      throws IOException, GeneralSecurityException {
    KeyStore store = empty();
    for (Certificate certificate : certificates) {
      store.setCertificateEntry("ca-" + store.size(), certificate);
    }
    return store;
  }

  static List<Certificate> readCertificates(Store source)
      throws IOException, GeneralSecurityException {
    List<MatchResult> blocks = pemBlocks(source);
    if (!blocks.isEmpty()) {
      return certificates(blocks);
    }
    try (var der = Files.newInputStream(source.files().get(0))) {
      return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(der));
    } catch (CertificateException notCertificates) {
      KeyStore store = readBinary(source);
      List<Certificate> certificates = new ArrayList<>();
      for (String alias : Collections.list(store.aliases())) {
        Optional.ofNullable(store.getCertificate(alias)).ifPresent(certificates::add);
      }
      return certificates;
    }
  }

  /** Returns a store whose private key opens with this password. */
  static KeyStore readClient(Store source, char[] keyPassword)
      throws IOException, GeneralSecurityException {
    List<MatchResult> blocks = pemBlocks(source);
    if (blocks.isEmpty()) {
      return readBinary(source);
    }
    Certificate[] chain = certificates(blocks).toArray(Certificate[]::new);
    KeyStore store = empty();
    for (MatchResult block : blocks) {
      if (chain.length > 0 && block.group(1).equals("ENCRYPTED PRIVATE KEY")) {
        store.setKeyEntry(ALIAS, decode(block.group(2)), chain);
      } else if (chain.length > 0 && block.group(1).endsWith("PRIVATE KEY")) {
        store.setKeyEntry(ALIAS, plainKey(block, chain[0]), keyPassword, chain);
      }
    }
    return store;
  }

  private static Key plainKey(MatchResult block, Certificate certificate)
      throws GeneralSecurityException {
    KeyFactory keys = KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm());
    if (block.group(1).equals("PRIVATE KEY")) {
      return keys.generatePrivate(new PKCS8EncodedKeySpec(decode(block.group(2))));
    }
    // Proc-Type marks OpenSSL's old way to encrypt a key.
    if (block.group(1).equals("RSA PRIVATE KEY") && !block.group(2).contains("Proc-Type")) {
      return keys.translateKey(new Pkcs1Key(block.group(2)));
    }
    throw new KeyStoreException(
        "Java reads such a key only as PKCS#8; convert it with openssl pkcs8 -topk8, or set"
            + " privateKey.encoding to PKCS8 in cert-manager");
  }

  private static List<Certificate> certificates(List<MatchResult> blocks)
      throws GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    for (MatchResult block : blocks) {
      if (block.group(1).endsWith("CERTIFICATE")) {
        var encoded = new ByteArrayInputStream(decode(block.group(2)));
        certificates.add(CertificateFactory.getInstance("X.509").generateCertificate(encoded));
      }
    }
    return certificates;
  }

  private static List<MatchResult> pemBlocks(Store source) throws IOException {
    List<MatchResult> blocks = new ArrayList<>();
    for (Path file : source.files()) {
      PEM_BLOCK.matcher(Files.readString(file, ISO_8859_1)).results().forEach(blocks::add);
    }
    return blocks;
  }

  private static KeyStore readBinary(Store source) throws IOException, GeneralSecurityException {
    File file = source.files().get(0).toFile();
    char[] password = source.password().text().toCharArray();
    try {
      return KeyStore.getInstance(file, password);
    } catch (IOException refused) {
      if (password.length > 0) {
        throw refused;
      }
      // With null, Java reads what is not encrypted, such as a JKS file's certificates.
      return KeyStore.getInstance(file, (char[]) null);
    }
  }

  private static KeyStore empty() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }

  private static byte[] decode(String base64) {
    return Base64.getMimeDecoder().decode(base64);
  }
}
