// Reads the JSON files that have a `format`.

#ifndef ISOMER_DRIVER_FINDINGS_STOREDJSON_H
#define ISOMER_DRIVER_FINDINGS_STOREDJSON_H

#include "llvm/Support/JSON.h"

namespace isomer {

/// The value is an object of that format. The error does not name the file.
llvm::Expected<llvm::json::Value> readStoredJSON(const llvm::Twine &path,
                                                 int64_t format);

} // namespace isomer

#endif // ISOMER_DRIVER_FINDINGS_STOREDJSON_H
