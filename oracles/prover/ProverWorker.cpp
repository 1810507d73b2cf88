#include "oracles/prover/ProverWorker.h"
#include "support/Message.h"
#include "support/Worker.h"

namespace json = llvm::json;

namespace isomer {

static json::Value toJSON(const ProverWorker::Message &message) {
  return json::Object{
      {"model", message.model ? toJSON(*message.model) : nullptr},
      {"output", message.output},
      {"holds", message.holds},
      {"obstacle", toUTF8(message.obstacle)}};
}

static bool fromJSON(const json::Value &value, ProverWorker::Message &message,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("model", message.model) &&
         object.map("output", message.output) &&
         object.map("holds", message.holds) &&
         object.map("obstacle", message.obstacle);
}

ProverWorker::Message
ProverWorker::run(llvm::function_ref<Message(Prover::OnModel)> task) {
  auto work = [&](llvm::function_ref<void(StringRef)> send) {
    send(encodeMessage(task([&](const Model &model, size_t output) {
      send(encodeMessage(Message{model, output}));
    })));
  };
  Message last;
  Ending ending = runWorkerUntil(deadline, work, [&](StringRef text) {
    last = decodeMessage<Message>(text);
    return last.model && wantsMore(*last.model, last.output);
  });
  if (ending.kind != Ending::Finished)
    last.obstacle = "the solver " + ending.description;
  return last;
}

ProofAttempt
ProverWorker::prove(const Problem &problem,
                    llvm::function_ref<ProofAttempt(Prover::OnModel)> attempt) {
  Message answer = run([&](Prover::OnModel onModel) {
    ProofAttempt own = attempt(onModel);
    return Message{.holds = own && own.proof->isOf(problem),
                   .obstacle = own.obstacle};
  });
  return answer.holds ? ProofAttempt{Proof(problem, Proof::BySolving)}
                      : ProofAttempt::failure(answer.obstacle);
}

bool ProverWorker::ask(llvm::function_ref<bool(Prover::OnModel)> question) {
  return run([&](Prover::OnModel onModel) {
           return Message{.holds = question(onModel)};
         })
      .holds;
}

} // namespace isomer
