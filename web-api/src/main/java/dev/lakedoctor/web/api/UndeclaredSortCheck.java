package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Refuses {@code sort} on a list that has one fixed order, since a caller would take the answer for sorted. */
@Component
final class UndeclaredSortCheck implements HandlerInterceptor, WebMvcConfigurer {
    private static final String SORT = "sort";

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/api/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getMethod().equals("GET")
                && request.getParameter(SORT) != null
                && handler instanceof HandlerMethod route
                && Stream.of(route.getMethod().getParameters()).noneMatch(UndeclaredSortCheck::takesSort)) {
            throw new BadInputException("This route has one fixed order, so it takes no 'sort'.");
        }
        return true;
    }

    private static boolean takesSort(Parameter parameter) {
        Class<?> type = parameter.getType();
        return parameter.getName().equals(SORT)
                || (type.isRecord()
                        && Stream.of(type.getRecordComponents())
                                .anyMatch(field -> field.getName().equals(SORT)));
    }
}
