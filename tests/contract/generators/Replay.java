// Puts recorded traffic through the generated Java client, as python_replay.py does for Python.

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.*;
import java.util.concurrent.Callable;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.model.Problem;

public class Replay {
  static final ApiClient client = new ApiClient();
  static final ObjectMapper json = client.getObjectMapper();
  static volatile JsonNode current;
  static volatile byte[] sent;

  public static void main(String[] arguments) throws Exception {
    JsonNode given = json.readTree(System.in);
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", Replay::answer);
    server.start();
    client.updateBaseUri("http://127.0.0.1:" + server.getAddress().getPort());
    List<Object> replayed = new ArrayList<>(), read = new ArrayList<>();
    try {
      for (JsonNode each : given.get(0)) replayed.add(attempt(() -> replay(each)));
      for (JsonNode each : given.get(1)) read.add(attempt(() -> read(each)));
    } finally {
      server.stop(0);
    }
    json.writeValue(System.out, List.of(replayed, read));
  }

  static void answer(HttpExchange exchange) throws IOException {
    sent = exchange.getRequestBody().readAllBytes();
    byte[] content = current.get("content").binaryValue();
    exchange.getResponseHeaders().set("Content-Type", current.get("media_type").asText());
    exchange.sendResponseHeaders(current.get("status").asInt(), content.length > 0 ? content.length : -1);
    exchange.getResponseBody().write(content);
    exchange.close();
  }

  static Object replay(JsonNode exchange) throws Exception {
    current = exchange;
    String tag = exchange.get("tag").asText();
    String name = tag.substring(0, 1).toUpperCase(Locale.ROOT) + tag.substring(1) + "Api";
    Class<?> api = Class.forName("org.openapitools.client.api." + name);
    Method method = method(api, exchange.get("operation").asText());
    List<Object> arguments = new ArrayList<>();
    for (Parameter each : method.getParameters()) arguments.add(argument(each, exchange));
    Object reply;
    try {
      reply = method.invoke(api.getConstructor(ApiClient.class).newInstance(client), arguments.toArray());
    } catch (InvocationTargetException thrown) {
      if (!(thrown.getCause() instanceof ApiException refusal) || refusal.getCode() < 300)
        throw new Exception(thrown.getCause());
      String body = Objects.toString(refusal.getResponseBody(), "");
      reply = body.isEmpty() ? null : json.readValue(body, Problem.class);
    }
    if (reply instanceof File file) {
      reply = Files.readAllBytes(file.toPath());
      file.delete();
    }
    JsonNode request = sent.length > 0 ? json.readTree(sent) : json.nullNode();
    return Map.of("request", request, "reply", json.readTree(json.writeValueAsBytes(reply)));
  }

  static Method method(Class<?> api, String name) {
    return Arrays.stream(api.getMethods())
        .filter(each -> same(each.getName(), name))
        .min(Comparator.comparing(Method::getParameterCount))
        .orElseThrow();
  }

  static Object argument(Parameter parameter, JsonNode exchange) throws IOException {
    Class<?> type = parameter.getType();
    if (type.getPackage() == Problem.class.getPackage())
      return exchange.get("request").isNull() ? null : json.readValue(exchange.get("request").toString(), type);
    for (var each : exchange.get("parameters").properties())
      if (same(parameter.getName(), each.getKey())) return json.convertValue(each.getValue(), type);
    return null;
  }

  static boolean same(String inJava, String inContract) {
    return inJava.replace("_", "").equalsIgnoreCase(inContract.replace("_", ""));
  }

  static Object read(JsonNode pair) throws Exception {
    Class<?> type = Class.forName(Problem.class.getPackageName() + "." + pair.get(0).asText());
    Object model = json.readValue(pair.get(1).toString(), type);
    return Map.of("reply", json.readTree(json.writeValueAsBytes(model)));
  }

  static Object attempt(Callable<Object> work) {
    try {
      return work.call();
    } catch (Exception error) {
      return Map.of("reply", error.toString());
    }
  }
}
