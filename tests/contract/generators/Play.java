// Creates, joins, acts and amends with the generated Java client.

import java.lang.reflect.Method;
import java.util.*;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Play {
  static String url;

  static ApiClient client(String token) {
    ApiClient client = new ApiClient();
    client.updateBaseUri(url);
    if (token != null) client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    return client;
  }

  public static void main(String[] arguments) throws Exception {
    url = arguments[0];
    var json = client(null).getObjectMapper();
    Map<String, Amendment> changes = Map.of(
        "lightyear", new Amendment(new LightyearAmendment().roundLimit(50)),
        "jump", new Amendment(new JumpAmendment().roundLimit(50)),
        "vector", new Amendment(new VectorAmendment().roundLimit(50)),
        "power", new Amendment(new PowerAmendment().roundLimit(new PowerAmendmentRoundLimit(50))),
        "builder", new Amendment(new BuilderAmendment().roundLimit(50)));
    Map<String, Object> played = new HashMap<>();
    for (var game : json.readTree(System.in).properties()) {
      var terms = Map.of("name", "Generated", "ruleset", game.getKey(), "settings", game.getValue());
      var request = json.readValue(json.writeValueAsString(terms), CreateCampaignRequest.class);
      played.put(game.getKey(), play(request, changes.get(game.getKey())));
    }
    json.writeValue(System.out, played);
  }

  static List<String> play(CreateCampaignRequest request, Amendment change) throws Exception {
    var lobby = new CampaignsApi(client(null));
    Founded founded = lobby.createCampaign(request);
    String id = founded.getId();
    Map<Integer, ApiClient> seats = new TreeMap<>();
    for (String name : List.of("Ada", "Ben")) {
      Seated seated = call(lobby, "takeASeat", id, new SeatRequest().invite(founded.getInvite()).name(name));
      seats.put(seated.getSeat(), client(seated.getToken()));
    }
    call(new CampaignsApi(client(founded.getOrganiserToken())), "startCampaign", id);

    for (int round = 0; round < 4; round++)
      for (var seat : seats.entrySet()) {
        var api = new PlayApi(seat.getValue());
        View view = call(api, "getView", id);
        if (!view.getAwaiting().contains(seat.getKey())) continue;
        Hint hint = call(api, "getHint", id);
        call(api, "act", id, new Act().action(hint.getAction()).expectedSeq(view.getSeq()));
      }

    var motion = new OpenProposalRequest(new AmendMotion().type(AmendMotion.TypeEnum.AMEND).settings(change));
    ProposalStatus opened = call(new ProposalsApi(seats.get(1)), "openProposal", id, motion);
    call(new ProposalsApi(seats.get(2)), "vote", id, opened.getId(), new Ballot().agree(true));
    return List.of(id, founded.getSpectatorToken());
  }

  /** Java's optional parameters are positional, and an operation may gain more. These are null. */
  @SuppressWarnings("unchecked")
  static <T> T call(Object api, String name, Object... required) throws ReflectiveOperationException {
    Method method = Replay.method(api.getClass(), name);
    return (T) method.invoke(api, Arrays.copyOf(required, method.getParameterCount()));
  }
}
