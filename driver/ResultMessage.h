// A result on its way from a worker, or to the cache.

#ifndef ISOMER_DRIVER_RESULTMESSAGE_H
#define ISOMER_DRIVER_RESULTMESSAGE_H

#include "driver/Result.h"
#include "support/Message.h"
#include "support/Worker.h"

namespace isomer {

struct ResultMessage {
  enum Kind : uint8_t {
    Final,
    /// It stands if the worker dies before it has sent a better one.
    Provisional,
    /// The passes did not finish, so it is about no function.
    PassFailure,
  };

  void send(const Channel &channel) const;

  Result result;
  Kind kind = Final;
};

llvm::json::Value toJSON(const ResultMessage &message);
bool fromJSON(const llvm::json::Value &value, ResultMessage &message,
              llvm::json::Path path);

} // namespace isomer

#endif // ISOMER_DRIVER_RESULTMESSAGE_H
