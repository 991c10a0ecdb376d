# The steps that move one database. Each database's move.sh sets the upper-case variables, and then calls main.
#
# The steps need bash 4.4, jq 1.6 and kubectl, and act on kubectl's current context. Each checks its preconditions, and
# is safe to run again. Passwords only go through pipes, never into a file, an argument or a here-string.

: "${WAIT_SECONDS:=600}"
OURS=database.fn.crossplane.io
OLD=(${OLD_CLAIM:+"$OLD_CLAIM"} "$OLD_XR")
IN_THE_WAY="exists, and this move did not create it; the move needs that name"

main() {
  if (($# == 0)); then
    if is_handed_over; then set -- hand-over orphan retire; else set -- check pause copy-login try hand-over orphan retire; fi
  fi
  local step
  for step; do
    [[ $(type -t "step_${step//-/_}") == function ]] || stop "there is no step $step; move.sh lists them"
  done
  for step; do
    printf '%s: %s\n' "$OWNER" "$step"
    "step_${step//-/_}"
  done
}

# Steps

step_check() {
  check_unchanged
  holds "$SERVER" 'is("Ready")' || stop "$SERVER is not Ready"
  check_secret_is_the_old_ones
  local object
  for object in "$DATABASE" ${LOGIN:+"$LOGIN"}; do
    holds "$object" '. == null or is_of_this_move' || stop "$object $IN_THE_WAY"
  done
  holds "$TRIAL_SECRET" '. == null or annotation($ours + "/owner") == $owner' || stop "$TRIAL_SECRET $IN_THE_WAY"
  kubectl apply --server-side --dry-run=server -f "$COMPOSITION" >/dev/null
  kubectl apply --server-side --dry-run=server -f trial.yaml >/dev/null
}

step_pause() {
  check_unchanged
  # Pause the claim, then the XR, then the managed resources, because each one's controller writes to the next.
  local object
  for object in "${OLD[@]}"; do
    pause "$object"
    await "$object" 'has_stopped' "to be paused"
  done
  for object in "${MANAGED[@]}"; do pause "$object"; done
  for object in "${MANAGED[@]}"; do await "$object" 'has_stopped' "to be paused"; done
}

step_copy_login() {
  [[ -n $LOGIN ]] || return 0
  check_secret_is_the_old_ones
  holds "$LOGIN" '. == null or is_of_this_move' || stop "$LOGIN $IN_THE_WAY"
  fetch "$SECRET" | query '{
    apiVersion, kind,
    metadata: {$name, namespace: .metadata.namespace, annotations: {($ours + "/moved-from"): $xr}},
    data: {username: ($username | @base64), password: .data[$key]}
  }' --arg name "${LOGIN##*/}" --arg username "$ADMINISTRATOR" | kubectl apply --server-side -f - >/dev/null
}

step_try() {
  check_paused
  check_secret_is_the_old_ones
  holds "$DATABASE" '. == null or is_of_this_move' || stop "$DATABASE $IN_THE_WAY"
  # If this function composed the old server, this label would stop the new XR from adopting it.
  patch "$SERVER" "{\"metadata\": {\"labels\": {\"$OURS/server\": null}}}"
  kubectl apply --server-side -f "$COMPOSITION" >/dev/null
  kubectl apply --server-side -f trial.yaml >/dev/null
  await "$DATABASE" 'is("Ready") and is("ConnectionReady")' "to be Ready"
  await "$TRIAL_SECRET" '. != null' "to be published"
  check_same_values
}

step_hand_over() {
  if ! is_handed_over; then
    check_paused
    check_secret_is_the_old_ones
    check_same_values
    # This must be one write. The function takes over a Secret that has no controller and whose owner annotation names
    # the XR. The resource name must match too: Crossplane adds the Secret to resourceRefs before it applies it, and if
    # it is interrupted in between, it deletes a Secret with an unknown resource name.
    patch "$SECRET" "$(fetch "$SECRET" | query '{metadata: {
      resourceVersion: .metadata.resourceVersion,
      ownerReferences: [.metadata.ownerReferences[]? | select(.controller | not)],
      annotations: {
        ($ours + "/owner"): $owner,
        ($ours + "/moved-from"): $xr,
        "crossplane.io/composition-resource-name": ("connection-" + .metadata.name)
      }
    }}')"
  fi
  # Skip this once the SQLDatabase controls the Secret, so that a second run does not revert the team's later edits.
  if holds "$SECRET" 'controller == null'; then kubectl apply --server-side -f sqldatabase.yaml >/dev/null; fi
  await "$SECRET" 'controller.kind == "SQLDatabase"' "to be owned by $DATABASE"
  await "$TRIAL_SECRET" '. == null' "to be deleted"
}

step_orphan() {
  check_new_owner
  holds "$OLD_XR" 'is_going' && return 0
  check_paused
  local object
  for object in "${MANAGED[@]}"; do
    patch "$object" "$(fetch "$object" | query '{spec: (
      (if .metadata.namespace then {} else {deletionPolicy: "Orphan"} end)
      + (if goes_by_policies then {managementPolicies: ["Observe"]} else {} end)
    )}')"
  done
  for object in "${KEPT[@]}"; do
    holds "$object" 'goes_with_the_old | not' || patch "$object" "$(fetch "$object" | query '{metadata: {
      ownerReferences: [.metadata.ownerReferences[] | select(.controller | not)]
    }}')"
  done
}

step_retire() {
  check_new_owner
  holds "$OLD_XR" 'is_going' || check_paused
  local object
  for object in "${MANAGED[@]}"; do
    holds "$object" '. == null or leaves_the_cloud_alone' || stop "deleting $object would delete it in the cloud; run orphan"
  done
  for object in "${KEPT[@]}"; do
    holds "$object" 'goes_with_the_old | not' || stop "$object would be deleted with the XR; run orphan"
  done
  [[ -z $OLD_CLAIM ]] || holds "$OLD_CLAIM" '. == null or .metadata.uid == $claim' || stop "$OLD_CLAIM was recreated"
  holds "$OLD_XR" '. == null or .metadata.uid == $xr' || stop "$OLD_XR was recreated"

  for object in "${PROTECTIONS[@]}"; do
    on "$object" delete --ignore-not-found --wait=false >/dev/null
    await "$object" '. == null' "to be deleted"
  done
  for object in "${OLD[@]}"; do
    on "$object" delete --ignore-not-found --wait=false >/dev/null
  done
  # A paused object keeps its finalizers. Resume each only once it is being deleted, so that it changes nothing else.
  local left=("${OLD[@]}" "${MANAGED[@]}") deadline=$((SECONDS + WAIT_SECONDS)) still found
  while true; do
    still=()
    for object in "${left[@]}"; do
      found=$(fetch "$object") || stop "cannot read $object"
      [[ -n $found ]] || continue
      still+=("$object")
      if [[ $(printf '%s' "$found" | query 'is_going and is_paused') == true ]]; then resume "$object"; fi
    done
    ((${#still[@]})) || break
    ((SECONDS < deadline)) || stop "gave up waiting for ${still[*]} to be deleted; run retire again"
    left=("${still[@]}")
    sleep 1
  done
  check_new_owner
}

step_undo() {
  is_handed_over && stop "$SECRET has been handed over, so undo is not possible; run move.sh to finish"
  require "$OLD_XR" '.metadata.uid == $xr' "was deleted or recreated; is this the right cluster?"
  local object
  for object in "${OLD[@]}" "${MANAGED[@]}"; do
    holds "$object" 'is_going | not' ||
      stop "$object was deleted, and resuming it could delete the database; keep it paused"
  done
  if holds "$DATABASE" 'is_of_this_move'; then
    holds "$DATABASE" '.spec.deletionPolicy == "Orphan"' || stop "deleting $DATABASE would delete the server"
    on "$DATABASE" delete --cascade=foreground --wait=false >/dev/null
    await "$DATABASE" '. == null' "to be deleted"
  fi
  if [[ -n $LOGIN ]] && holds "$LOGIN" 'is_of_this_move'; then on "$LOGIN" delete >/dev/null; fi
  for object in "${MANAGED[@]}" "${OLD[@]}"; do resume "$object"; done
}

# Checks

is_handed_over() { holds "$SECRET" 'is_of_this_move'; }

# check_unchanged [FILTER PROBLEM] checks that the old objects are those that migrate read. FILTER must hold for each.
check_unchanged() {
  local again="run undo if the move has begun, then run function-database migrate again" object
  require "$OLD_XR" '.metadata.uid == $xr' "was deleted or recreated; is this the right cluster?" \
    '[(.spec.crossplane.resourceRefs // .spec.resourceRefs)[]? | .kind + "/" + .name] | sort == ($composed | lines)' \
    "now composes different resources; $again" \
    '[is($conditions | lines | .[])] | all' "has not converged: ${OLD_CONDITIONS[*]} must be true; $again" "$@"
  [[ -z $OLD_CLAIM ]] || require "$OLD_CLAIM" '.metadata.uid == $claim' "was deleted or recreated" "$@"
  for object in "${MANAGED[@]}"; do
    require "$object" 'controller.uid == $xr and (is_going | not)' "is deleted or no longer belongs to the XR; $again" "$@"
  done
}

check_paused() { check_unchanged 'has_stopped' "is not paused; run pause"; }

check_secret_is_the_old_ones() {
  require "$SECRET" '(.data[$key] // "") != ""' "does not exist or has no key $PASSWORD_KEY" \
    'if controller then goes_with_the_old
     else .type == "connection.crossplane.io/v1alpha1" and (is_of_this_move | not) end' \
    "does not belong to the old claim or XR"
}

check_same_values() {
  holds "$DATABASE" 'is_of_this_move and is("Ready")' || stop "$DATABASE is not Ready; run try"
  holds "$TRIAL_SECRET" '.data.endpoint == ($host | @base64)' --arg host "$ADDRESS" ||
    stop "$DATABASE has not found the server at $ADDRESS; check the provider config of $COMPOSITION"
  local old new changed
  old=$(fetch "$SECRET")
  new=$(fetch "$TRIAL_SECRET")
  changed=$(printf '%s\n' "$old" "$new" | query 'map(.data) as [$old, $new]
    | [$old | keys[] | select($old[.] != "" and $new[.] and $new[.] != $old[.])] - ($allowed | lines)
    + [$key | select($old[$key] != $new.password)] | unique | join(", ")' --slurp --raw-output)
  [[ -z $changed ]] || stop "these keys of $SECRET would change: $changed. Compare it with $TRIAL_SECRET; then" \
    "run undo, or add the keys to MAY_CHANGE in move.sh and run it again"
}

check_new_owner() {
  holds "$DATABASE" 'is_of_this_move and is("Ready") and (is_going | not)' || stop "$DATABASE is not Ready"
  holds "$SECRET" 'is_of_this_move and controller.kind == "SQLDatabase"
    and ([.data["endpoint", "port", "username", "password"]] | all(. and . != ""))' ||
    stop "$SECRET is not owned by the SQLDatabase yet; run hand-over"
}

# Helpers

stop() {
  printf '%s: stopped: %s\n' "$OWNER" "$*" >&2
  exit 1
}

# on OBJECT VERB [FLAG...]
on() {
  local namespace=${1%%/*} object=${1#*/}
  kubectl "${@:2}" ${namespace:+"--namespace=$namespace"} -- "$object"
}

fetch() { on "$1" get --ignore-not-found --output=json; }

patch() {
  [[ -n $2 ]] || stop "cannot read $1"
  on "$1" patch --type=merge "--patch=$2" >/dev/null
}

pause() { patch "$1" '{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}'; }

# The patch can fail because an object that was being deleted has just disappeared. That is not an error.
resume() { patch "$1" '{"metadata": {"annotations": {"crossplane.io/paused": null}}}' || holds "$1" '. == null'; }

DEFINITIONS='
  def lines: split("\n") | sort;
  def annotation($name): .metadata.annotations[$name];
  def condition($type): first(.status.conditions[]? | select(.type == $type)) // null;
  def is($type): condition($type).status == "True";
  def controller: first(.metadata.ownerReferences[]? | select(.controller)) // null;
  def goes_with_the_old: controller.uid | IN($xr, ($writers | lines | .[]));
  def is_going: . == null or .metadata.deletionTimestamp != null;
  def is_paused: annotation("crossplane.io/paused") == "true";
  def has_stopped: is_paused and condition("Synced").reason == "ReconcilePaused";
  def is_of_this_move: annotation($ours + "/moved-from") == $xr;
  # Non-default managementPolicies override deletionPolicy. A namespaced resource has no deletionPolicy.
  def goes_by_policies: .metadata.namespace or (.spec.managementPolicies // ["*"]) != ["*"];
  def leaves_the_cloud_alone:
    if goes_by_policies then .spec.managementPolicies == ["Observe"] else .spec.deletionPolicy == "Orphan" end;
'

# query FILTER [FLAG...]
query() {
  local IFS=$'\n'
  jq --arg ours "$OURS" --arg xr "$OLD_XR_UID" --arg claim "$OLD_CLAIM_UID" --arg owner "$OWNER" \
    --arg key "$PASSWORD_KEY" --arg composed "${COMPOSED[*]}" --arg conditions "${OLD_CONDITIONS[*]}" \
    --arg writers "${SECRET_WRITERS[*]}" --arg allowed "${MAY_CHANGE[*]}" "$DEFINITIONS $1" "${@:2}"
}

# holds OBJECT FILTER [FLAG...]. An absent object is null. An error stops the script, and never counts as false.
holds() {
  local found answer
  found=$(fetch "$1") || stop "cannot read $1"
  answer=$(printf '%s' "${found:-null}" | query "${@:2}") || stop "cannot check $1"
  [[ $answer == true ]]
}

# require OBJECT FILTER PROBLEM [FILTER PROBLEM...] stops with the first problem whose filter does not hold.
require() {
  local object=$1 filters='' problems=() found first
  shift
  while (($#)); do
    filters+="(($1) == true), "
    problems+=("$2")
    shift 2
  done
  found=$(fetch "$object") || stop "cannot read $object"
  first=$(printf '%s' "${found:-null}" | query "[$filters false] | index(false)") || stop "cannot check $object"
  [[ $first == "${#problems[@]}" ]] || stop "$object ${problems[first]}"
}

# await OBJECT FILTER WHAT
await() {
  local deadline=$((SECONDS + WAIT_SECONDS))
  until holds "$1" "$2"; do
    if ((SECONDS >= deadline)); then
      fetch "$1" | query '.status.conditions[]? | select(.status != "True") | "\(.type): \(.message // .reason)"' -r >&2
      stop "gave up waiting for $1 $3"
    fi
    sleep 1
  done
}
