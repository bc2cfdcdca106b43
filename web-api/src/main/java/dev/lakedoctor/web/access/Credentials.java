package dev.lakedoctor.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.UriUtils;
import org.springframework.web.util.WebUtils;

/** Where a request carries its token: a program in a header, a browser in a cookie that scripts cannot read. */
final class Credentials {
    private static final String COOKIE = "lakedoctor-token";
    private static final String BEARER = "Bearer ";

    private Credentials() {}

    static @Nullable String of(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return header.substring(BEARER.length()).isBlank()
                    ? null
                    : header.substring(BEARER.length()).strip();
        }
        Cookie cookie = WebUtils.getCookie(request, COOKIE);
        return cookie == null || !cookie.getValue().matches("(?:[\\w.*-]|%\\p{XDigit}{2})++")
                ? null
                : UriUtils.decode(cookie.getValue(), UTF_8);
    }

    /** Has the browser keep the secret until it is closed, or forget it if there is none. */
    static void keep(@Nullable String secret, HttpServletRequest request, HttpServletResponse response) {
        String value = secret == null ? "" : URLEncoder.encode(secret, UTF_8).replace("+", "%20");
        ResponseCookie cookie = cookie(COOKIE, value, request)
                .path("/")
                .maxAge(secret == null ? 0 : -1)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }

    /** A cookie that scripts cannot read, and that another site's page can send only by leading the user here. */
    static ResponseCookie.ResponseCookieBuilder cookie(String name, String value, HttpServletRequest request) {
        return ResponseCookie.from(name, value)
                .httpOnly(true)
                .secure(request.isSecure())
                .sameSite("Lax");
    }
}
