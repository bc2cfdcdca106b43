package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.mail.MailAuthenticationException;
import org.springframework.mail.MailException;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessageHelper;

/** Sends one message as plain-text email. Of what users name, only the subject reaches a header, as one line. */
final class EmailSender {
    private static final String TIMEOUT_MS = "10000";
    private static final int LONGEST_SUBJECT = 200;

    private final JavaMailSenderImpl mail = new JavaMailSenderImpl();
    private final InternetAddress from;

    EmailSender(SmtpSettings smtp) {
        from = SmtpSettings.address(smtp.from(), "from");
        mail.setHost(smtp.host());
        mail.setPort(smtp.portOrUsual());
        Properties properties = mail.getJavaMailProperties();
        if (!smtp.username().isEmpty()) {
            mail.setUsername(smtp.username());
            mail.setPassword(smtp.password());
            properties.setProperty("mail.smtp.auth", "true");
        }
        String startTls = String.valueOf(smtp.security() == SmtpSettings.Security.STARTTLS);
        properties.setProperty("mail.smtp.starttls.enable", startTls);
        properties.setProperty("mail.smtp.starttls.required", startTls);
        properties.setProperty("mail.smtp.ssl.enable", String.valueOf(smtp.security() == SmtpSettings.Security.TLS));
        properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        properties.setProperty("mail.smtp.socketFactory.fallback", "false");
        properties.setProperty("mail.smtp.connectiontimeout", TIMEOUT_MS);
        properties.setProperty("mail.smtp.timeout", TIMEOUT_MS);
        properties.setProperty("mail.smtp.writetimeout", TIMEOUT_MS);
        // A mailbox that was closed must not keep an alert from the others, nor a slow goodbye have it sent twice.
        properties.setProperty("mail.smtp.sendpartial", "true");
        properties.setProperty("mail.smtp.quitwait", "false");
        properties.setProperty("mail.from", from.getAddress());
        if (smtp.certificate() != null) {
            properties.put("mail.smtp.ssl.socketFactory", trusting(smtp.certificate()));
        }
    }

    private static SSLSocketFactory trusting(String certificate) {
        try {
            return SslBundle.of(new PemSslStoreBundle(null, PemSslStoreDetails.forCertificate(certificate)))
                    .createSslContext()
                    .getSocketFactory();
        } catch (RuntimeException unusable) {
            throw new BadInputException(
                    "lakedoctor.alerts.smtp.certificate must be a PEM file of certificates that can be read.");
        }
    }

    Delivery send(Destination destination, Message message) {
        try {
            mail.send(email -> write(email, destination, message));
            return Delivery.DONE;
        } catch (MailAuthenticationException refused) {
            return Delivery.failed("the mail server refused the username or the password");
        } catch (MailSendException failure) {
            return explain(Stream.<Throwable>of(failure.getMessageExceptions())
                    .findFirst()
                    .orElse(failure));
        } catch (MailException failure) {
            return explain(failure);
        }
    }

    private void write(MimeMessage email, Destination destination, Message message) throws MessagingException {
        MimeMessageHelper helper = new MimeMessageHelper(email, "UTF-8");
        helper.setFrom(from);
        for (String address : destination.to()) {
            helper.addTo(SmtpSettings.address(address, "to"));
        }
        // A mail reader would decode "=?", and so show characters that are taken out here.
        helper.setSubject(Words.clip(
                "[lakedoctor] "
                        + message.headline()
                                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")
                                .replace("=?", "= ?"),
                LONGEST_SUBJECT));
        helper.setText(message.headline() + "\n\n" + String.join("\n\n", message.paragraphs()) + "\n\n" + message.link()
                + "\n");
        email.setHeader("Message-ID", "<" + message.id() + "@lakedoctor>");
        if (!message.thread().equals(message.id())) {
            email.setHeader("References", "<" + message.thread() + "@lakedoctor>");
        }
        email.setHeader("Auto-Submitted", "auto-generated");
    }

    /** The server's own words are left out, since they can repeat what it was sent. */
    private static Delivery explain(Throwable failure) {
        if (failure instanceof SendFailedException refusal) {
            if (refusal.getValidSentAddresses() != null && refusal.getValidSentAddresses().length > 0) {
                return new Delivery(true, "the mail server refused some of its addresses");
            }
            return Delivery.failed(
                    refusal instanceof SMTPSendFailedException answer
                            ? "the mail server answered with status " + answer.getReturnCode()
                            : "the mail server refused its addresses");
        }
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (String.valueOf(cause.getMessage()).startsWith("STARTTLS is required")) {
            return Delivery.failed("the mail server does not offer STARTTLS");
        }
        return Delivery.failed(
                (Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(SSLException.class::isInstance)
                                ? "TLS with the mail server failed, as when its certificate is not trusted or names another host ("
                                : "the mail server could not be reached (")
                        + cause.getClass().getSimpleName() + ")");
    }
}
