// `isomer-validate`: runs a pipeline, and checks what each of its passes does.

#ifndef ISOMER_PLUGIN_VALIDATEPASS_H
#define ISOMER_PLUGIN_VALIDATEPASS_H

namespace isomer {

void registerValidatePass();

} // namespace isomer

#endif // ISOMER_PLUGIN_VALIDATEPASS_H
