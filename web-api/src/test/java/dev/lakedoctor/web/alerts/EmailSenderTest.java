package dev.lakedoctor.web.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.DummySSLServerSocketFactory;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.alerts.SmtpSettings.Security;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmailSenderTest {
    private static final String PASSWORD = "the mail password";
    private static final Destination TEAM = new Destination(
            "team",
            "",
            Destination.Channel.EMAIL,
            "",
            List.of("Équipe <team@example.com>"),
            Severity.WARNING,
            List.of(),
            false,
            List.of(),
            List.of(),
            false,
            true,
            null);
    private static final GreenMail MAIL = new GreenMail(new ServerSetup[] {
        new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort(), new ServerSetup(0, "127.0.0.1", "smtps").dynamicPort()
    });
    private static Path certificate;

    /** The server's certificate names 127.0.0.1, and nothing else. */
    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("keys.p12");
        List<String> keytool = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", keys.toString()));
        keytool.addAll(
                List.of("-genkeypair -alias mail -keyalg EC -dname CN=mail -ext san=ip:127.0.0.1 -storepass changeit"
                        .split(" ", -1)));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        byte[] encoded = KeyStore.getInstance(keys.toFile(), "changeit".toCharArray())
                .getCertificate("mail")
                .getEncoded();
        certificate = Files.writeString(
                folder.resolve("mail.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                        + "\n-----END CERTIFICATE-----\n");
        System.setProperty(DummySSLServerSocketFactory.GREENMAIL_KEYSTORE_FILE_PROPERTY, keys.toString());
        System.setProperty(DummySSLServerSocketFactory.GREENMAIL_KEYSTORE_PASSWORD_PROPERTY, "changeit");
        MAIL.start();
        MAIL.setUser("lakedoctor@example.com", "lakedoctor", PASSWORD);
    }

    @AfterAll
    static void stop() {
        MAIL.stop();
    }

    @Test
    void aNameCannotAddAHeaderOrEndTheMessage() throws Exception {
        String name = "Größe\r\nBcc: other@example.com\r\n.\r\nrest";
        assertThat(send(overTls("127.0.0.1", PASSWORD, certificate.toString()), name))
                .isEqualTo(Delivery.DONE);
        assertThat(MAIL.getReceivedMessages()).hasSize(1);
        MimeMessage received = MAIL.getReceivedMessages()[0];
        assertThat(received.getSubject()).isEqualTo("[lakedoctor] Größe  Bcc: other@example.com  .  rest");
        assertThat(received.getHeader("Bcc")).isNull();
        assertThat(received.getAllRecipients())
                .singleElement()
                .extracting(to -> ((InternetAddress) to).getPersonal())
                .isEqualTo("Équipe");
        assertThat(received.getContent().toString()).contains(name);
        assertThat(received.getMessageID()).endsWith("@lakedoctor>");
    }

    @Test
    void nothingIsSentUnlessTheServerIsTheOneNamedAndTakesThePassword() {
        assertThat(send(overTls("127.0.0.1", "wrong", certificate.toString()), "a"))
                .isEqualTo(Delivery.failed("the mail server refused the username or the password"));
        assertThat(send(overTls("127.0.0.1", PASSWORD, null), "a").error())
                .startsWith("TLS with the mail server failed");
        assertThat(send(overTls("localhost", PASSWORD, certificate.toString()), "a")
                        .error())
                .startsWith("TLS with the mail server failed");
        assertThat(send(plain(Security.STARTTLS), "a"))
                .isEqualTo(Delivery.failed("the mail server does not offer STARTTLS"));
    }

    @Test
    void unsafeSettingsAreRefusedWithoutShowingThePassword() {
        assertThat(plain(Security.STARTTLS).toString()).doesNotContain(PASSWORD);
        assertThatThrownBy(() -> plain(Security.NONE))
                .hasMessageContaining("in the clear")
                .hasMessageNotContaining(PASSWORD);
        assertThatThrownBy(() -> SmtpSettings.address("a@example.com\r\nBcc: b@example.com", "to"))
                .isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> new EmailSender(overTls("127.0.0.1", PASSWORD, certificate + ".missing")))
                .hasMessageContaining("PEM file");
    }

    private static SmtpSettings plain(Security security) {
        return new SmtpSettings(
                "127.0.0.1",
                MAIL.getSmtp().getPort(),
                security,
                "lakedoctor",
                PASSWORD,
                "lakedoctor@example.com",
                null);
    }

    private static SmtpSettings overTls(String host, String password, String trusted) {
        return new SmtpSettings(
                host,
                MAIL.getSmtps().getPort(),
                Security.TLS,
                "lakedoctor",
                password,
                "lakedoctor@example.com",
                trusted);
    }

    private static Delivery send(SmtpSettings smtp, String headline) {
        UUID id = UUID.randomUUID();
        return new EmailSender(smtp).send(TEAM, new Message(id, id, headline, List.of("text"), "link", ""));
    }
}
