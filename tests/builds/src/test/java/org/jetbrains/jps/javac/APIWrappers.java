package org.jetbrains.jps.javac;

import java.lang.reflect.Proxy;

/** The mock's side of the method that IntelliJ offers to processors. */
public final class APIWrappers {
  private APIWrappers() {}

  public static <T> T unwrap(Class<? extends T> type, T wrapped) {
    return Proxy.isProxyClass(wrapped.getClass())
            && Proxy.getInvocationHandler(wrapped) instanceof JavacMain.Handler handler
        ? type.cast(handler.wrapper.environment)
        : null;
  }
}
