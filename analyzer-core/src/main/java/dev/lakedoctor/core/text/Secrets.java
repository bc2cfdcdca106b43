package dev.lakedoctor.core.text;

import java.util.List;
import java.util.Locale;

/**
 * Masks credentials. Readers pass all text that they keep through here, so that facts never hold a secret. Masking
 * twice changes nothing more. Every repetition in the patterns is bounded or possessive, so time is linear.
 */
public final class Secrets {
    public static final String MASK = "*****";

    /** A cheap test that spares most text the patterns: each pattern needs one of these. */
    private static final List<String> CLUES = List.of(
            "secret",
            "pass",
            "pwd",
            "token",
            "credential",
            "key",
            "signature",
            "sig=",
            "user.info",
            "jaas",
            "authorization",
            "bearer ",
            "@",
            "hooks.slack.com",
            "akia",
            "asia",
            "identified by",
            "ghp_",
            "dapi",
            "ya29.",
            "eyj");

    private static final List<String> SECRET_WORDS = List.of(
            "secret",
            "password",
            "passwd",
            "passphrase",
            "pwd",
            "token",
            "credential",
            "accesskey",
            "apikey",
            "privatekey",
            "accountkey",
            "encryptionkey",
            "sharedkey",
            "userinfo",
            "jaasconfig",
            "authorization");

    /** Ends of names that speak of a secret without holding one, such as {@code fs.s3a.aws.credentials.provider}. */
    private static final List<String> HARMLESS_ENDS = List.of(
            "provider",
            "class",
            "type",
            "enable",
            "enabled",
            "path",
            "file",
            "regex",
            "endpoint",
            "exception",
            "field",
            "fields",
            "error",
            "interval");

    private Secrets() {}

    /** The value of the setting {@code name}: all masked if the name is a secret's, else masked as any text. */
    public static String maskValue(String name, String value) {
        return isSecretName(name) && !isPlain(value) ? MASK : mask(value);
    }

    /** The text with each credential that it spells out masked. */
    public static String mask(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (String clue : CLUES) {
            if (lower.contains(clue)) {
                return SecretPatterns.mask(text, lower);
            }
        }
        return text;
    }

    static boolean isSecretName(String name) {
        StringBuilder letters = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at++) {
            if (Character.isLetterOrDigit(name.charAt(at))) {
                letters.append(Character.toLowerCase(name.charAt(at)));
            }
        }
        String squeezed = letters.toString();
        for (String word : SECRET_WORDS) {
            if (squeezed.contains(word)) {
                return HARMLESS_ENDS.stream().noneMatch(squeezed::endsWith);
            }
        }
        String lower = name.toLowerCase(Locale.ROOT);
        boolean keyInEnvironment = lower.contains("env.") && lower.endsWith("_key");
        return keyInEnvironment
                || squeezed.equals("sig")
                || squeezed.equals("pass")
                || lower.endsWith("_pass")
                || lower.endsWith(".pass")
                || squeezed.endsWith("signature");
    }

    static boolean isPlain(String value) {
        return value.isEmpty() || value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    }
}
