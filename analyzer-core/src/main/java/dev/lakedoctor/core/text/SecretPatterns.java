package dev.lakedoctor.core.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shapes in which credentials appear in free text. Apart from {@link Secrets} so that they compile on demand. */
final class SecretPatterns {
    private static final String NAME = "(?<![\\w.-])([\\w.-]{3,200}+)";
    private static final String QUOTED = "\\\\?\"[^\"\\n]{0,8000}+\"|'[^'\\n]{0,8000}+'";

    /** A name and what parts it from its value: {@code a=}, {@code "a": }, {@code a -> }, {@code ("a", }, {@code --a }. */
    private static final Pattern ASSIGNMENT = Pattern.compile(
            NAME
                    + "(?:\\\\?[\"']?[ \\t]{0,8}+(?:=>?|->|%3[Dd]|:(?!//))|[\"'],(?=[ \\t]{0,8}+[\"'])|(?=[ \\t]))[ \\t]{0,80}+");

    private static final Pattern VALUE = Pattern.compile(QUOTED + "|(?:(?:Basic|Bearer) )?\\S++");
    private static final Pattern NEXT_FIELD = Pattern.compile("[&;,][\\w.-]{1,80}+=|[,;)\\]}\"']{1,8}+$");
    private static final Pattern URL_LOGIN = Pattern.compile(
            "(://[^\\s:/@]{0,200}+:(?!\\d{1,5}+[/,;?])|jdbc:oracle:\\w{1,8}+:\\w{1,200}+/)[^\\s\"']{1,200}@");
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\\w+/=\\s\\\\*]*+");
    private static final Pattern TOKEN = Pattern.compile(
            "\\b(?:A[KS]IA[A-Z0-9]{16}\\b|eyJ[\\w-]{8,4000}+\\.[\\w-]{8,8000}+\\.[\\w-]*+|(?<=Bearer )[\\w.~+/=-]{12,}+"
                    + "|(?:ghp_|ya29\\.)[\\w.-]{30,}+|dapi\\p{XDigit}{32}+)");
    private static final List<String> TOKEN_STARTS = List.of("akia", "asia", "eyj", "bearer ", "ghp_", "ya29.", "dapi");

    /** SQL parts a name from its value with only a space. */
    private static final Pattern SQL_LOGIN =
            Pattern.compile("(?i)((?:identified by|password|secret|access_key(?:_id)?) {1,8}+')[^'\\n]{1,8000}+'");

    private static final Pattern WEBHOOK = Pattern.compile("(hooks\\.slack\\.com/\\w{1,20}+/)[\\w/]++");

    /** Hadoop's site files, and the pairs that {@code spark-submit --verbose} and {@code getAll} print. */
    private static final Pattern PAIR = Pattern.compile(
            "(?:<name>|\\()([\\w-]{1,80}+\\.[\\w.-]{1,200}+)(?:</name>\\s{0,80}+<value>([^<]{1,8000}+)|,([^)\\n]{1,8000}+))");

    private SecretPatterns() {}

    static String mask(String text, String lower) {
        String masked = text;
        if (lower.contains("private key")) {
            masked = PRIVATE_KEY.matcher(masked).replaceAll("$1" + Secrets.MASK);
        }
        if (lower.contains("@")) {
            masked = URL_LOGIN.matcher(masked).replaceAll("$1" + Secrets.MASK + "@");
        }
        if (TOKEN_STARTS.stream().anyMatch(lower::contains)) {
            masked = TOKEN.matcher(masked).replaceAll(Secrets.MASK);
        }
        if (lower.contains(" '")) {
            masked = SQL_LOGIN.matcher(masked).replaceAll("$1" + Secrets.MASK + "'");
        }
        if (lower.contains("hooks.slack.com")) {
            masked = WEBHOOK.matcher(masked).replaceAll("$1" + Secrets.MASK);
        }
        return maskAssignments(PAIR.matcher(masked).replaceAll(SecretPatterns::maskPair));
    }

    private static String maskPair(MatchResult pair) {
        int value = pair.group(2) == null ? 3 : 2;
        boolean secret = Secrets.isSecretName(pair.group(1)) && !Secrets.isPlain(pair.group(value));
        return Matcher.quoteReplacement(
                secret ? pair.group().substring(0, pair.start(value) - pair.start()) + Secrets.MASK : pair.group());
    }

    private static String maskAssignments(String text) {
        StringBuilder masked = new StringBuilder();
        Matcher assignment = ASSIGNMENT.matcher(text);
        Matcher value = VALUE.matcher(text);
        int copied = 0;
        int from = 0;
        while (from < text.length() && assignment.find(from)) {
            from = assignment.end();
            if (!namesSecret(assignment) || !value.region(from, text.length()).lookingAt()) {
                continue;
            }
            int start = value.start();
            int end = value.end();
            int quote = text.charAt(start) == '\\' ? 2 : 1;
            char opening = text.charAt(Math.min(start + quote, end) - 1);
            if ((opening == '"' || opening == '\'') && end - start >= 2 * quote && text.charAt(end - 1) == opening) {
                start += quote;
                end -= quote;
            } else {
                Matcher next = NEXT_FIELD.matcher(text).region(start, end);
                end = next.find() ? next.start() : end;
            }
            String found = text.substring(start, end);
            if (!Secrets.isPlain(found) && !isProse(assignment, found)) {
                masked.append(text, copied, start).append(Secrets.MASK);
                copied = end;
                from = end;
            }
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }

    /** With only a space before the value, the name must be a flag or a dotted setting, as in spark-defaults.conf. */
    private static boolean namesSecret(Matcher assignment) {
        String name = assignment.group(1);
        boolean spaceOnly = assignment.group().substring(name.length()).isBlank();
        if (spaceOnly && !name.startsWith("--") && !(name.startsWith("spark.") || name.startsWith("hoodie."))) {
            return false;
        }
        return Secrets.isSecretName(name);
    }

    /** An error's own words after a colon are no value: "ExpiredToken: The provided token", "Foo.java:12". */
    private static boolean isProse(Matcher assignment, String found) {
        String name = assignment.group(1);
        String parting = assignment.group().substring(name.length());
        if (name.endsWith(".java") || name.endsWith(".scala") || name.endsWith(".py")) {
            return true;
        }
        boolean className = Character.isUpperCase(
                name.charAt(name.lastIndexOf('.') + 1 == name.length() ? 0 : name.lastIndexOf('.') + 1));
        String lower = name.toLowerCase(Locale.ROOT);
        boolean aboutTokens = lower.endsWith("token") || lower.endsWith("credentials") || lower.endsWith("tokens");
        return parting.equals(": ") && (className || !name.contains(".")) && aboutTokens && found.length() < 12;
    }
}
